"""Code that several rating systems use: periods, solvers and families of models."""
