<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" renderorder="right-down" width="3" height="2" tilewidth="16" tileheight="16" infinite="0"
     hexsidelength="8" staggeraxis="x" staggerindex="even" skewx="4" skewy="0" parallaxoriginx="1" backgroundcolor="#102030">
 <properties>
  <property name="music" type="file" value="../sounds/tune.ogg"/>
  <property name="rules" type="class"><properties><property name="pace" type="float" value="1.5"/></properties></property>
  <property name="steps" type="list"><item type="int" value="1"/><item type="color" value="#ff102030"/></property>
  <property name="story">Two
lines</property>
 </properties>
 <tileset firstgid="1" source="ground.tsx"/>
 <tileset firstgid="41" tilewidth="32" tileheight="44" objectalignment="bottom">
  <tile id="0" x="0" y="0" width="32" height="44"><image source="../art/things.png" width="160" height="64"/></tile>
 </tileset>
 <group name="land" offsetx="2" opacity="0.5" parallaxx="0.5" tintcolor="#ffeeee" mode="add">
  <properties><property name="collision" type="bool" value="true"/></properties>
  <layer name="text" width="3" height="2"><data encoding="csv">1,2,5,0,41,2147483650</data></layer>
  <layer name="packed" visible="1"><data encoding="base64" compression="zlib">eJxjZGBgYGJAAGYgZgRiAAB0AAg=</data></layer>
 </group>
 <layer name="pieces"><data><chunk x="-16" y="0" width="2" height="1"><tile gid="1"/><tile/></chunk></data></layer>
 <imagelayer name="sky" repeatx="1" repeaty="1" offsety="3"><image source="../art/star.png" trans="ff00ff"/></imagelayer>
 <objectgroup name="things" draworder="index">
  <properties><property name="collision" type="bool" value="true"/></properties>
  <object id="1" name="box" class="wall" x="1" y="2" width="8" height="8" rotation="30"/>
  <object id="2" gid="41" x="4" y="4"/>
  <object id="3" width="8" height="4"><ellipse/></object>
  <object id="4" width="4" height="9"><capsule/></object>
  <object id="5" x="9"><polygon points="0,0 8,0 4,2 8,8"/></object>
  <object id="6"><polyline points="0,0 8,-8"/></object>
  <object id="7"><point/><properties><property name="to" type="object" value="1"/></properties></object>
  <object id="8" width="40" height="20"><text pixelsize="9" wrap="1" bold="1" halign="center" valign="center">Sign</text></object>
  <object id="9" template="b.tx" x="20"/>
 </objectgroup>
</map>
