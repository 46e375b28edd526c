- model: catalog.game
  fields:
    format: 1
    slug: ashmarket
    title: Ashmarket
    summary: Warbands skirmish over the stalls of a burnt market town.
    currency: crowns
    sizes: '500'
    theme: fantasy
- model: catalog.picture
  pk: beeb3770886d6c7856efb5dfcd2d166fe9b7058494e233908ce8565d342b38e8
  fields:
    data: iVBORw0KGgoAAAANSUhEUgAAAQAAAAEACAYAAABccqhmAAAEtElEQVR4nO3bwW0bRxiA0d+B77rYAG9ugR0IvrkMd+Ba0oHL8C1QB2whNwI5uYMcRMbLNSU7iEkh/N4DFlwsCWgu8+3Mknr1ZvNugKbfXnoAwMt5/S8+u1kcy2vAy9qvzvera0/6UQA2M7NdvB7PjxP/7ufHCFzI18PrceLvDsd+8XrWq2eeAWxn5sPhuP8VowSu6mFmvhyO3bkPnFsBHO/2H2bm04UGBlze/eHYzLcInKwGzgVgOyY/3JLlXP6yfGP9LcDx7v/xsuMBruzjfHuG9491ALbzePf3cA9uy908zu3t8uJ6C7CZMw/8/vrjz4uNCriMt++/e8B/PzOflxeWK4Dj8h+4XdtZbAPWAfDDHrhtJ/PcCgBatvNEAIAYWwBoeXILMOPrP7h1J3PcFgDCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADCBADC1gH4+iKjAK7lZI4vA7A/HMDtOpnntgAQtl4B7F5oHMB17OaJFYAtANy+J7cAVgBw+3azCMDr1Zv7mXmYmfvlxbfv3118VMDFPcxqlb9+CLibmS/j60C4NV/ncW7vlhfXAThuAz5fY0TA1Xye1fJ/5vstwMxpIT5dbDjAtfw+Z+7+M+cDsD98+Pi08MOsngkA/wsP8ziXz07+mZlXbzbPPuDbzMx28Xo83xzev/sVowT+k+Mzu+NNezfflvvH17N+FIClzZxO/lmdAy9jvzr/6d/0nNsCPPdH/FAIboj/BYCwvwHr51eqiubplQAAAABJRU5ErkJggg==
- model: catalog.column
  fields:
    game: [ashmarket]
    key: move
    name: Move
    meaning: How far it moves in a turn
    icon: run-fast
- model: catalog.column
  fields:
    game: [ashmarket]
    key: renown
    name: Renown
    meaning: Each model adds this to the warband's renown
    is_totalled: true
    icon: star
- model: catalog.faction
  fields:
    game: [ashmarket]
    key: watch
    name: Watch
    summary: Keepers of the market's peace
    colour: '#1f5fa8'
    emblem: tower
    emblem_picture: beeb3770886d6c7856efb5dfcd2d166fe9b7058494e233908ce8565d342b38e8
- model: catalog.faction
  fields:
    game: [ashmarket]
    key: cult
    name: Cult
    summary: Those who pray to the ashes
    colour: '#8a2b2b'
    emblem: moon
- model: catalog.faction
  fields:
    game: [ashmarket]
    key: beasts
    name: Beasts
    summary: What hunts among the stalls at night
    colour: '#5b6b2f'
    emblem: fangs
- model: catalog.keyword
  fields:
    game: [ashmarket]
    key: heroes
    name: Heroes
    is_heading: true
- model: catalog.keyword
  fields:
    game: [ashmarket]
    key: henchmen
    name: Henchmen
    is_heading: true
- model: catalog.keyword
  fields:
    game: [ashmarket]
    key: hired
    name: Hired
- model: catalog.optiongroup
  fields:
    game: [ashmarket]
    key: gear
    name: Gear
    most: null
- model: catalog.optiongroup
  fields:
    game: [ashmarket]
    key: captains-gear
    name: Captain's Gear
    most: null
- model: catalog.option
  fields:
    game: [ashmarket]
    key: sword
    name: Sword
    cost: '10'
    group: [ashmarket, gear]
    per_figure: true
    most_count: 1
- model: catalog.option
  fields:
    game: [ashmarket]
    key: shield
    name: Shield
    cost: '5'
    group: [ashmarket, gear]
    per_figure: true
    most_count: 1
- model: catalog.option
  fields:
    game: [ashmarket]
    key: great-axe
    name: Great Axe
    cost: '15'
    group: [ashmarket, gear]
    per_figure: true
    most_count: 1
- model: catalog.option
  fields:
    game: [ashmarket]
    key: heavy-armour
    name: Heavy Armour
    cost: '50'
    group: [ashmarket, gear]
    per_figure: true
    most_count: 1
- model: catalog.option
  fields:
    game: [ashmarket]
    key: sword-2
    name: Sword
    cost: '5'
    group: [ashmarket, captains-gear]
    per_figure: true
    most_count: 1
- model: catalog.option
  fields:
    game: [ashmarket]
    key: shield-2
    name: Shield
    cost: '5'
    group: [ashmarket, captains-gear]
    per_figure: true
    most_count: 1
- model: catalog.option
  fields:
    game: [ashmarket]
    key: great-axe-2
    name: Great Axe
    cost: '15'
    group: [ashmarket, captains-gear]
    per_figure: true
    most_count: 1
- model: catalog.option
  fields:
    game: [ashmarket]
    key: heavy-armour-2
    name: Heavy Armour
    cost: '50'
    group: [ashmarket, captains-gear]
    per_figure: true
    most_count: 1
- model: catalog.unit
  fields:
    game: [ashmarket]
    key: captain
    name: Captain
    cost: '60'
    stats:
      move: '4'
      renown: '5'
    faction: [ashmarket, watch]
    icon: officer
    keywords:
    - [ashmarket, heroes]
    groups:
    - [ashmarket, captains-gear]
- model: catalog.unit
  fields:
    game: [ashmarket]
    key: militia
    name: Militia
    stats:
      move: '4'
      renown: '5'
    faction: [ashmarket, watch]
    most_size: 5
    cost_per_figure: '25'
    icon: spearman
    keywords:
    - [ashmarket, henchmen]
    groups:
    - [ashmarket, gear]
- model: catalog.unit
  fields:
    game: [ashmarket]
    key: archers
    name: Archers
    stats:
      move: '4'
      renown: '5'
    faction: [ashmarket, watch]
    most_size: 5
    cost_per_figure: '30'
    icon: bow-arrow
    keywords:
    - [ashmarket, henchmen]
    groups:
    - [ashmarket, gear]
- model: catalog.unit
  fields:
    game: [ashmarket]
    key: prophet
    name: Prophet
    cost: '70'
    stats:
      move: '4'
      renown: '5'
    faction: [ashmarket, cult]
    icon: magic-staff
    keywords:
    - [ashmarket, heroes]
    groups:
    - [ashmarket, gear]
- model: catalog.unit
  fields:
    game: [ashmarket]
    key: zealots
    name: Zealots
    stats:
      move: '4'
      renown: '5'
    faction: [ashmarket, cult]
    most_size: 5
    cost_per_figure: '20'
    icon: mace
    keywords:
    - [ashmarket, henchmen]
    groups:
    - [ashmarket, gear]
- model: catalog.unit
  fields:
    game: [ashmarket]
    key: hound
    name: Hound
    cost: '15'
    stats:
      move: '4'
      renown: '5'
    faction: [ashmarket, beasts]
    icon: dog-side
    keywords:
    - [ashmarket, henchmen]
- model: catalog.unit
  fields:
    game: [ashmarket]
    key: ogre
    name: Ogre
    cost: '80'
    stats:
      move: '4'
      renown: '25'
    icon: ogre
    keywords:
    - [ashmarket, hired]
    factions:
    - [ashmarket, watch]
    - [ashmarket, cult]
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: least-models
    bound: least
    amount: '3'
    of_models: true
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: most-models
    amount: '15'
    of_models: true
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: least-captain
    bound: least
    amount: '1'
    unit: [ashmarket, captain]
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: most-captain
    amount: '1'
    unit: [ashmarket, captain]
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: least-prophet
    bound: least
    amount: '1'
    unit: [ashmarket, prophet]
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: most-prophet
    amount: '1'
    unit: [ashmarket, prophet]
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: most-archers
    amount: '7'
    unit: [ashmarket, archers]
    of_models: true
- model: catalog.limit
  fields:
    game: [ashmarket]
    key: most-hired
    amount: '25'
    keyword: [ashmarket, hired]
    is_share: true
- model: catalog.effect
  fields:
    game: [ashmarket]
    key: set-move
    operation: set
    column: [ashmarket, move]
    value: '3'
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: least-captain-faction-is-watch
    for_limit: [ashmarket, least-captain]
    test: faction-is
    faction: [ashmarket, watch]
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: most-captain-faction-is-watch
    for_limit: [ashmarket, most-captain]
    test: faction-is
    faction: [ashmarket, watch]
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: least-prophet-faction-is-cult
    for_limit: [ashmarket, least-prophet]
    test: faction-is
    faction: [ashmarket, cult]
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: most-prophet-faction-is-cult
    for_limit: [ashmarket, most-prophet]
    test: faction-is
    faction: [ashmarket, cult]
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: set-move-unit-has-heavy-armour
    for_effect: [ashmarket, set-move]
    option: [ashmarket, heavy-armour]
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: set-move-unit-has-shield
    for_effect: [ashmarket, set-move]
    option: [ashmarket, shield]
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: shield-unit-lacks-great-axe
    for_option: [ashmarket, shield]
    test: unit-lacks
    option: [ashmarket, great-axe]
- model: catalog.condition
  fields:
    game: [ashmarket]
    key: shield-2-unit-lacks-great-axe
    for_option: [ashmarket, shield-2]
    test: unit-lacks
    option: [ashmarket, great-axe]
