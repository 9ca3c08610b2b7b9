<tileset name="ground" tilewidth="16" tileheight="16" tilecount="40" columns="8" margin="0" spacing="0"
         tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="0" y="1"/>
 <grid orientation="isometric" width="16" height="8"/>
 <image source="../art/ground.png"/>
 <tile id="1" type="slope">
  <properties><property name="slippery" type="bool" value="true"/></properties>
  <objectgroup><object><polygon points="0,16 16,0 16,16"/></object><object width="4" height="4"/></objectgroup>
 </tile>
 <tile id="4"><animation><frame tileid="4" duration="10"/><frame tileid="5" duration="220"/></animation></tile>
</tileset>
