<?xml-stylesheet type="text/xsl" href="a.xsl"?>
<d><n>b</n><n>a</n></d>
