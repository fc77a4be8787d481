"""House rules that data cannot say, each as a ``Host``. Run a file to price its rule."""
