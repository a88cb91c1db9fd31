# What /sell pays. It was written before the shop, and nobody has looked at it since.
worth:
  coal: 2.00
  ironingot: 5.00
  ironblock: 190.00
  stick: 0.10
