"""What every reader of a document needs: sentences, passages and spans."""
