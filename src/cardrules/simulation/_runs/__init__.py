"""What a run plays, and the sums that it keeps."""
