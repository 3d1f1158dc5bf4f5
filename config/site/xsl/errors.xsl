<!-- The error pages: what happened, in the visitor's terms, and where to continue. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:param name="status"/>
  <xsl:param name="path"/>
  <xsl:param name="reason" select="''"/>
  <xsl:param name="validation" select="()"/>

  <xsl:variable name="is-questionnaire" select="starts-with($path, '/answer/')"/>
  <xsl:variable name="key" select="'error.' || (
      if ($is-questionnaire and $status = 404) then 'link'
      else if ($status = (400, 403, 404, 413, 422, 503)) then $status
      else $status idiv 100 || 'xx')"/>
  <!-- The invoice converter's results cannot be requested again without their file. -->
  <xsl:variable name="can-reopen" select="($status = (403, 413) or $status >= 500) and not(starts-with($path, '/invoices/'))"/>

  <xsl:template match="/page">
    <page heading="{p:string($key)}">
      <content>
        <xsl:if test="$is-questionnaire"><xsl:attribute name="class">bare</xsl:attribute></xsl:if>
        <p class="lead" string="{$key}.text"/>
        <!-- Platen states the technical cause in English. -->
        <xsl:for-each select="$reason[.]"><p class="hint" lang="en">{.}</p></xsl:for-each>
        <xsl:for-each select="$validation/validation/error">
          <p><b>{p:string('invoice.line', string(@line))}</b><br/><span lang="en">{.}</span></p>
        </xsl:for-each>
        <p class="actions">
          <xsl:if test="$can-reopen"><a class="button" href="" string="error.reopen"/></xsl:if>
          <section-link class="button quiet"/>
          <a class="button quiet" href="/" string="error.home"/>
        </p>
      </content>
    </page>
  </xsl:template>
</xsl:stylesheet>
