"""What effects do to a round."""
