pages:
  page1:
    items:
      '1':
        material: COAL
        buy: 8.00
        sell: 2.00
      '2':
        material: IRON_INGOT
        buy: 20.00
        sell: 5.00
      '3':
        material: IRON_BLOCK
        buy: 180.00
        sell: 45.00
