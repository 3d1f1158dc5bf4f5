<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:output method="html" encoding="ISO-8859-1"/>
<xsl:template match="/"><html><head><title>T</title></head><body><p id="o">é€</p><script src="a.js"/></body></html></xsl:template>
</xsl:stylesheet>
