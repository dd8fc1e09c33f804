"""The Gamebots protocol: typed messages, their bytes in each dialect, and connections."""
