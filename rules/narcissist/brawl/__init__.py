"""Physical combat: bouts of five stages, and the wounds that come of them."""
