"""The process on a host: logging in, its log, its health and stopping."""
