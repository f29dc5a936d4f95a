"""The web site. It runs either as the owner's private site on loopback, or as a read-only public site."""
