"""The workers. Each kind of job has its own, so that a slow one never holds up a map."""

from bot.background.worker import Worker

ODDS = Worker(2, 20, "Those odds took too long. Try fewer dice, or smaller ones.")
# A large picture takes 200 MB while it is open.
UPLOADS = Worker(1, 60, "That file was too much for me to read. Try a smaller one.")
MAPS = Worker(1, 20, "I could not draw the map. Try again.")
