<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="../art/ground.png" width="128" height="80"/>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="220"/>
   <frame tileid="5" duration="220"/>
   <frame tileid="6" duration="220"/>
   <frame tileid="7" duration="220"/>
  </animation>
 </tile>
</tileset>
