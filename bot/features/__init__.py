"""One folder for each feature. `registry` lists them."""
