<?xml-stylesheet type="text/xsl" href="../../parent-above-root/a.xsl"?>
<d><n>b</n><n>a</n></d>
