"""Results as they are kept: members, entities with stable ids, and the user's judgements."""
