"""Tests of a real `sweepdice run` process, against the stand-in for Discord."""
