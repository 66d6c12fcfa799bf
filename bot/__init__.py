"""The running program: start-up, storage and messages. It holds no game rules."""
