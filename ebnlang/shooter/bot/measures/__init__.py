"""The standard measures: numbers that the Sensor blocks of stdlib/ turn into truths."""
