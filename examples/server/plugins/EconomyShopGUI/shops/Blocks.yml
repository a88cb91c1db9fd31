pages:
  page1:
    items:
      '1':
        material: OAK_LOG
        buy: 8.00
        sell: 2.00
      '2':
        material: BIRCH_LOG
        buy: 6.00
        sell: 1.50
      '3':
        material: SAND
        buy: 2.00
        sell: 0.50
      '4':
        material: GLASS
        buy: 6.00
        sell: 1.50
      '5':
        material: BOOKSHELF
        buy: 320.00
        sell: 80.00
      '6':
        material: TORCH
        buy: 3.00
        sell: 0.75
      '7':
        material: GLOWSTONE
        buy: 40.00
        sell: -1
