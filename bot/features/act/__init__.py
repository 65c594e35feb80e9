"""Act: a private panel of what one person can do here and now. It has no state and no rule."""
