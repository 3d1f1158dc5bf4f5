<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><html><head><title>T</title></head><body><a href=" a b/é.html?x=1&amp;y=[2]|" name="é b">a</a><img src="a b\c.png" alt="é b"/><form action="a b"/></body></html></xsl:template>
</xsl:stylesheet>
