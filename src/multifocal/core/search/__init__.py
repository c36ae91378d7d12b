"""The search, from single moves up to trials. `steps.py` tells how the parts combine."""
