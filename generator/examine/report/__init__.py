"""The HTML report of an examination, and the text that it shares with the terminal."""
