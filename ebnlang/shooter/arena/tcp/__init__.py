"""Any game, served over TCP in real time and in either dialect."""
