"""What is kept between commands. Cogs reach it only through a `Table`."""
