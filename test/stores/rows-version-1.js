// As version 1 wrote them. They must open in every later version, so never edit one.
export default [
  [
    'spillway/#head:',
    '[1,2208816010012,{"epoch":1893456000000,"version":1893456010012,"name":"510463-19","latest":{"block":1893456010009,"override":1893456010012},"bans":[0,0,0]}]',
  ],
  ['spillway/#sent:586858-2', '[1,1893456610007,[4,[1893456010007,[[0,0,0,0,3600000]]]]]'],
  [
    'spillway/my%2520api:it%27s%20%C3%A9',
    '[1,1893456075000,[0,-64997,5,3,-75000,-75000,-64997,0,0,240000,0,2]]',
  ],
  [
    'spillway/#aliases:my%20api',
    '[1,1925251200000,"[[{%5C"name%5C":%5C"%5C",%5C"alias%5C":%5C"%5C",%5C"spanMs%5C":60000,%5C"limit%5C":10,%5C"hasOwnKey%5C":false}]]"]',
  ],
  ['spillway/#member:563151-3', '[1,1893456013075,[["",1893456013075],["my%20api",1893456013075]]]'],
  [
    'spillway/#long:8d0182bad963426eb4d388b73505046a',
    '[1,1893456085006,[0,-75000,1,1,0,-75000,-75000,0,0,240000]]',
  ],
  ['spillway/my%2520api:bad', '[1,1893459610007,[0,-3600000,0,0,0,0,0,1893459610007,0,0]]'],
  [
    'spillway/#control:block%20my%2520api%20bad',
    '[1,1893546010009,{"control":{"kind":"block","scope":"my%2520api","key":"bad","forMs":3600000,"stamp":1893456010007,"liftedAt":0,"counts":["my%2520api"]},"endsAt":1893459610009,"serial":1893456010009,"mattersUntil":1893459610009}]',
  ],
  [
    'spillway/#log:block:001893456010009',
    '[1,1893459610009,{"control":{"kind":"block","scope":"my%2520api","key":"bad","forMs":3600000,"stamp":1893456010007,"liftedAt":0,"counts":["my%2520api"]},"endsAt":1893459610009,"serial":1893456010009,"mattersUntil":1893459610009}]',
  ],
  [
    'spillway/#control:override%20my%2520api%20vip',
    '[1,1925164810012,{"control":{"kind":"override","scope":"my%2520api","key":"vip","forMs":31622400000,"stamp":1893456010010,"limits":{"my%20api":50}},"endsAt":1925078410012,"serial":1893456010012,"mattersUntil":1925078410012}]',
  ],
  [
    'spillway/#log:override:001893456010012',
    '[1,1925078410012,{"control":{"kind":"override","scope":"my%2520api","key":"vip","forMs":31622400000,"stamp":1893456010010,"limits":{"my%20api":50}},"endsAt":1925078410012,"serial":1893456010012,"mattersUntil":1925078410012}]',
  ],
  ['spillway/#state:127658-18', '[1,1893542410012,0]'],
];
