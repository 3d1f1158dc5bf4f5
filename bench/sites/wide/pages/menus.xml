<page stylesheet="xsl/menus.xsl"><param name="q"/></page>
