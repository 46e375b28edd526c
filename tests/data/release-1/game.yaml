- model: catalog.game
  fields:
    format: 1
    slug: lantern-wars
    title: Lantern Wars
    currency: crowns
    sizes: '50'
- model: catalog.picture
  pk: f2b611add4ae4470dbd682348fa493f9f2c0eea5031907f30c6db1939cf84cef
  fields:
    data: /9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCAAoADwDASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDgqKKK+jPxkKKKKACiiigAooooAKKKKACiiigAooooAKKKKACiiigAooooAKKKKACiiigD/9k=
- model: catalog.column
  fields:
    game: [lantern-wars]
    key: pace
    name: Pace
    suffix: '"'
- model: catalog.column
  fields:
    game: [lantern-wars]
    key: nerve
    name: Nerve
- model: catalog.column
  fields:
    game: [lantern-wars]
    key: wounds
    name: Wounds
    track_step: '1'
- model: catalog.column
  fields:
    game: [lantern-wars]
    key: reach
    name: Reach
    for_weapons: true
- model: catalog.faction
  fields:
    game: [lantern-wars]
    key: watch
    name: Watch
    colour: '#ffee55'
    emblem: tower
- model: catalog.keyword
  fields:
    game: [lantern-wars]
    key: engine
    name: Engine
- model: catalog.keyword
  fields:
    game: [lantern-wars]
    key: unique
    name: Unique
- model: catalog.ability
  fields:
    game: [lantern-wars]
    key: rally
    name: Rally
    text: Everybody keeps pace.
- model: catalog.equipment
  fields:
    game: [lantern-wars]
    key: sword
    name: Sword
    stats:
      reach: '1'
- model: catalog.equipment
  fields:
    game: [lantern-wars]
    key: rifle
    name: Rifle
    stats:
      reach: '20'
- model: catalog.equipment
  fields:
    game: [lantern-wars]
    key: pike
    name: Pike
    stats:
      reach: '2'
- model: catalog.optiongroup
  fields:
    game: [lantern-wars]
    key: leader
    name: Leader
    least: 1
- model: catalog.optiongroup
  fields:
    game: [lantern-wars]
    key: ranks
    name: Ranks
    least: 2
    most: 6
- model: catalog.optiongroup
  fields:
    game: [lantern-wars]
    key: arms
    name: Arms
    least: 1
- model: catalog.optiongroup
  fields:
    game: [lantern-wars]
    key: footwear
    name: Footwear
- model: catalog.option
  fields:
    game: [lantern-wars]
    key: sword
    name: Sword
    cost: '1'
    group: [lantern-wars, arms]
    equipment:
    - [lantern-wars, sword]
- model: catalog.option
  fields:
    game: [lantern-wars]
    key: rifle
    name: Rifle
    cost: '2.5'
    group: [lantern-wars, arms]
    equipment:
    - [lantern-wars, rifle]
- model: catalog.option
  fields:
    game: [lantern-wars]
    key: pike
    name: Pike
    group: [lantern-wars, arms]
    default_count: 1
    equipment:
    - [lantern-wars, pike]
- model: catalog.option
  fields:
    game: [lantern-wars]
    key: boots
    name: Boots
    cost: '1'
    group: [lantern-wars, footwear]
- model: catalog.option
  fields:
    game: [lantern-wars]
    key: sergeant
    name: Sergeant
    cost: '4'
    stats:
      pace: '4'
      nerve: D6
    group: [lantern-wars, leader]
    default_count: 1
    is_model: true
    groups:
    - [lantern-wars, arms]
    - [lantern-wars, footwear]
- model: catalog.option
  fields:
    game: [lantern-wars]
    key: guard
    name: Guard
    cost: '2'
    stats:
      pace: '4'
      nerve: D6
    group: [lantern-wars, ranks]
    default_count: 2
    is_model: true
    groups:
    - [lantern-wars, arms]
- model: catalog.unit
  fields:
    game: [lantern-wars]
    key: squad
    name: Squad
    faction: [lantern-wars, watch]
    groups:
    - [lantern-wars, leader]
    - [lantern-wars, ranks]
- model: catalog.unit
  fields:
    game: [lantern-wars]
    key: warden
    name: Warden
    cost: '9'
    faction: [lantern-wars, watch]
    keywords:
    - [lantern-wars, unique]
    abilities:
    - [lantern-wars, rally]
- model: catalog.unit
  fields:
    game: [lantern-wars]
    key: mortar
    name: Mortar
    cost: '7'
    stats:
      pace: '2'
      wounds: '3'
    faction: [lantern-wars, watch]
    picture: f2b611add4ae4470dbd682348fa493f9f2c0eea5031907f30c6db1939cf84cef
    keywords:
    - [lantern-wars, engine]
- model: catalog.unit
  fields:
    game: [lantern-wars]
    key: wagon
    name: Wagon
    cost: '5.5'
    stats:
      pace: '8'
    keywords:
    - [lantern-wars, engine]
- model: catalog.unit
  fields:
    game: [lantern-wars]
    key: mob
    name: Mob
    faction: [lantern-wars, watch]
    least_size: 3
    most_size: 5
    usual_size: 4
    cost_per_figure: '1.5'
- model: catalog.profile
  fields:
    game: [lantern-wars]
    key: dug-in
    name: Dug in
    unit: [lantern-wars, mortar]
    stats:
      pace: '0'
      nerve: D12
- model: catalog.scenario
  fields:
    game: [lantern-wars]
    key: night-march
    name: Night March
    card_rule: Pace is doubled.
    victory: Cross the bridge.
    turns: 3
- model: catalog.mapfeature
  fields:
    game: [lantern-wars]
    key: watch
    name: Watch
    scenario: [lantern-wars, night-march]
    edge: left
    size: '12'
- model: catalog.limit
  fields:
    game: [lantern-wars]
    key: engines
    amount: '1'
    keyword: [lantern-wars, engine]
    per_count: 2
    per_unit: [lantern-wars, squad]
    round_up: false
- model: catalog.limit
  fields:
    game: [lantern-wars]
    key: engine-cost
    amount: '12.5'
    of_cost: true
    keyword: [lantern-wars, engine]
- model: catalog.limit
  fields:
    game: [lantern-wars]
    key: rifles
    amount: '4'
    option: [lantern-wars, rifle]
    within_unit: true
- model: catalog.effect
  fields:
    game: [lantern-wars]
    key: boots
    option: [lantern-wars, boots]
    column: [lantern-wars, pace]
    value: '1'
- model: catalog.effect
  fields:
    game: [lantern-wars]
    key: rally
    ability: [lantern-wars, rally]
    operation: set
    column: [lantern-wars, pace]
    value: '6'
    whole_roster: true
- model: catalog.effect
  fields:
    game: [lantern-wars]
    key: march
    scenario: [lantern-wars, night-march]
    operation: multiply
    column: [lantern-wars, pace]
    value: '2'
- model: catalog.effect
  fields:
    game: [lantern-wars]
    key: nerve
    scenario: [lantern-wars, night-march]
    column: [lantern-wars, nerve]
    value: '1'
- model: catalog.section
  fields:
    game: [lantern-wars]
    key: turns
    name: Turns
    text: Take turns.
