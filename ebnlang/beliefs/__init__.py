"""What a .bdi agent has beside the engine: a store of beliefs, and plans to show."""
