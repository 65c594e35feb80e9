"""Readers of workbooks and documents. Each loads a large library, so runs only in a child."""
