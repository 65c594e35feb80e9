"""A scene's story: speech, whispers, descriptions, clues, notes, recaps and transcripts."""
