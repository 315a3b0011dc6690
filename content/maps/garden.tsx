<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="garden" tilewidth="16" tileheight="16" tilecount="14" columns="7">
 <image source="garden.png" width="112" height="32"/>
 <tile id="5" type="water">
  <animation>
   <frame tileid="5" duration="400"/>
   <frame tileid="6" duration="400"/>
   <frame tileid="7" duration="400"/>
   <frame tileid="6" duration="400"/>
  </animation>
 </tile>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" x="0" y="5" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" x="6" y="0" width="4" height="16"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup draworder="index">
   <object id="1" x="6" y="6" width="4" height="9"/>
  </objectgroup>
 </tile>
</tileset>
