<xsl:stylesheet version="3.0" exclude-result-prefixes="#all" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:survey="urn:sample:surveys">
  <!-- Maps each question's id to its number. Passages are not numbered, and only an element's first row has a prompt. -->
  <xsl:function name="survey:number-questions" as="map(*)">
    <xsl:param name="rows"/>
    <xsl:sequence select="map:merge($rows[prompt][type != 'text'] ! map:entry(string(id), position()))"/>
  </xsl:function>
</xsl:stylesheet>
