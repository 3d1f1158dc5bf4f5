<?xml-stylesheet type="text/xsl" href="a.xsl"?>
<!DOCTYPE d SYSTEM "a.dtd"><d> <n i="k"/> </d>
