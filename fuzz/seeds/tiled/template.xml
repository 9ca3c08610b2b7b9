<template>
 <tileset firstgid="1" source="ground.tsx"/>
 <object name="crate" gid="2" width="16" height="16"><properties><property name="weight" type="int" value="3"/></properties></object>
</template>
