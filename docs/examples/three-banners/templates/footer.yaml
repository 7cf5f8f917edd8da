- text: "{{ design }} · *{{ motto }}*"
  box: [4.5, 100% - 6.6, 36, 3.2]
  size: 6.5
  color: gilt
