"""Workbooks and documents. Each loads a large library, so only a child process imports one."""
