<template><object template="a.tx" class="heavy" visible="0"/></template>
