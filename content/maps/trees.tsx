<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="trees" tilewidth="48" tileheight="48" tilecount="2" columns="2">
 <tileoffset x="-16" y="0"/>
 <image source="trees.png" width="96" height="48"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="18" y="36" width="12" height="10"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="18" y="36" width="12" height="10"/>
  </objectgroup>
 </tile>
</tileset>
