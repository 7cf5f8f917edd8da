- text: "{{ design }} · *{{ motto }}*"
  box: ["{{ left }}", 100% - 6.6, 36, 3.2]
  size: 6.5
  color: gilt
