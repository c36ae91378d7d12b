"""Many searches at once, on joblib's workers or a Dask cluster, under one progress bar."""
