- model: catalog.game
  fields:
    format: 1
    slug: bog-beasts-x7k2m9q4w8zt
    title: Bog Beasts
    currency: pts
    extends: starcraft-tmc
- model: catalog.column
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: life
    name: Life
- model: catalog.column
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: range
    name: Range
    for_weapons: true
- model: catalog.keyword
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: beasts
    name: Beasts
    is_heading: true
- model: catalog.equipment
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: club
    name: Club
    stats:
      range: '2'
- model: catalog.optiongroup
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: missiles
    name: Missiles
- model: catalog.option
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: rock
    name: Rock
    cost: '5'
    group: [bog-beasts-x7k2m9q4w8zt, missiles]
- model: catalog.unit
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: bog-troll
    name: Bog Troll
    cost: '30'
    stats:
      life: '4'
    keywords:
    - [bog-beasts-x7k2m9q4w8zt, beasts]
    equipment:
    - [bog-beasts-x7k2m9q4w8zt, club]
    groups:
    - [bog-beasts-x7k2m9q4w8zt, missiles]
- model: catalog.limit
  fields:
    game: [bog-beasts-x7k2m9q4w8zt]
    key: limit
    amount: '1'
    unit: [bog-beasts-x7k2m9q4w8zt, bog-troll]
