"""Looking back on a scene: notes, recaps and transcripts."""
