document.getElementById('o').append('é', document.characterSet)
