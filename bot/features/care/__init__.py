"""Treatments: a request to heal someone, and a Navigator's answer."""
