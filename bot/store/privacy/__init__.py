"""Handing over, deleting and ageing out what is stored."""
