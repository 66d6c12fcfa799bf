"""NycosRPG: d100 rolls read in quantum tiers."""
