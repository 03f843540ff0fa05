"""What is on record: members, the user's judgements on them, and the entities that they make."""
