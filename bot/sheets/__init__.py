"""Dossiers as text: reading what people type, and writing the canonical form.

`files` opens an upload as rows, `layout` finds its tables, `lines` and `cells` turn those into
statements, `prose` sorts them into sheets, and `assembly` makes each. Whatever is guessed or left
out on the way becomes a `Problem`, whose weight decides what `aester check` refuses. In Discord,
only text that `writer` would give back skips the preview.
"""
