"""A Table and what the user said in; a certain reading of it, or a Question, out."""
