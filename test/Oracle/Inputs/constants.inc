.set included, 42
