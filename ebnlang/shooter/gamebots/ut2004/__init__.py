"""The dialect of GameBots2004, and a client that makes it look like UT99."""
