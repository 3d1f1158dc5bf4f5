<!-- What a page's <content> may contain to show the forms that the page declares. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:param name="forms" select="()"/>
  <xsl:param name="user"/>

  <!-- <post form="name"> is that form, with its hidden inputs and any message that belongs to no field.
       Without autocomplete="off", Back restores stale values into a fresh page, beside its current hidden inputs. -->
  <xsl:template match="post" mode="content">
    <xsl:variable name="form" select="$forms/forms/form[@name = (current()/@form, 'form')[1]]"/>
    <form method="post" action="{$form/@action}" autocomplete="off">
      <xsl:copy-of select="@* except @form, $form/input"/>
      <xsl:for-each select="$form/error[not(@input)]"><p class="error" role="alert" tabindex="-1" autofocus="">{.}</p></xsl:for-each>
      <xsl:apply-templates mode="content"><xsl:with-param name="form" select="$form" tunnel="yes"/></xsl:apply-templates>
    </form>
  </xsl:template>

  <!-- <field name="…" label="key"/> shows the submitted value if the form was rejected, else its value attribute. -->
  <xsl:template match="field" mode="content">
    <xsl:param name="form" tunnel="yes"/>
    <xsl:variable name="field" select="$form/field[@name = current()/@name]"/>
    <xsl:variable name="value" select="string-join(if ($form/@refused) then $field/value else @value, '&#10;')"/>
    <xsl:variable name="id" select="$form/@name || '-' || @name"/>
    <xsl:variable name="attributes" as="attribute()*">
      <xsl:attribute name="id" select="$id"/>
      <xsl:attribute name="name" select="$field/@input"/>
      <xsl:sequence select="@autocomplete, @rows"/>
      <xsl:if test="$field/@required = 'true'"><xsl:attribute name="required"/></xsl:if>
      <xsl:if test="$field/error">
        <xsl:attribute name="autofocus"/>
        <xsl:attribute name="aria-invalid">true</xsl:attribute>
        <xsl:attribute name="aria-describedby">{$id}-error</xsl:attribute>
      </xsl:if>
    </xsl:variable>
    <div class="field">
      <xsl:choose>
        <xsl:when test="$field/@type = 'boolean'">
          <label class="option">
            <input type="checkbox" value="true">
              <xsl:sequence select="$attributes"/>
              <xsl:if test="$value = ('1', 'true')"><xsl:attribute name="checked"/></xsl:if>
            </input>
            <xsl:value-of select="p:string(@label)"/>
          </label>
        </xsl:when>
        <xsl:when test="@rows">
          <label for="{$id}">{p:string(@label)}</label>
          <textarea><xsl:sequence select="$attributes"/>{$value}</textarea>
        </xsl:when>
        <xsl:otherwise>
          <label for="{$id}">{p:string(@label)}</label>
          <input type="{if ($field/@type = 'password') then 'password' else 'text'}" value="{$value}">
            <xsl:sequence select="$attributes"/>
          </input>
        </xsl:otherwise>
      </xsl:choose>
      <xsl:for-each select="$field/error[1]"><p class="error" id="{$id}-error" role="alert">{.}</p></xsl:for-each>
    </div>
  </xsl:template>

  <!-- <form-support/> is the dialog and the message that public/forms.js uses. -->
  <xsl:template match="form-support" mode="content">
    <dialog id="confirmation" class="panel" aria-labelledby="confirmation-message"
            data-too-long="{p:string('forms.too-long', ('{0}', '{1}'))}">
      <p id="confirmation-message"/>
      <form method="dialog" class="actions">
        <button value="confirm"/>
        <button class="quiet" autofocus="">{p:string('forms.cancel')}</button>
      </form>
    </dialog>
  </xsl:template>

  <xsl:template match="signed-in-as" mode="content">{p:string('account.signed-in-as', $user/user/@name)}</xsl:template>
</xsl:stylesheet>
