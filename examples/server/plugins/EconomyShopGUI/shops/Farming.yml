pages:
  page1:
    items:
      '1':
        material: SUGAR_CANE
        buy: 2.00
        sell: 0.50
      '2':
        material: LEATHER
        buy: 8.00
        sell: 2.00
      '3':
        material: PAPER
        buy: 4.00
        sell: 1.00
